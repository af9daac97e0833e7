from wildrock.server.cli import main

main()
