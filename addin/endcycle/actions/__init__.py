"""What a button or a command does, each written once."""
