"""What grows. Where a plant may stand is for `wildrock.server.blocks.support` to say."""
