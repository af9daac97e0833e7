"""What the image does before it runs the `wildrock` command."""
