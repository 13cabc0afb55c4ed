"""Reports and exercises in the forms that learning platforms take. The command line offers them."""

__all__: list[str] = []
