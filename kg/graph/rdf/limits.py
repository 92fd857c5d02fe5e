"""How long a query may run, in seconds, and how much memory it may take. To know these loads no engine."""

TIMEOUT = 60.0
MEMORY_MB = 2048
