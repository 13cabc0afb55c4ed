"""The `tables` engine: IDA* over additive pattern databases. Start reading at `_layout`."""
