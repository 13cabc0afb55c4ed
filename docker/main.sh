#!/bin/sh
# Dodona starts every image as `/main.sh JUDGE/run`.
exec "$@"
