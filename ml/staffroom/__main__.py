from staffroom.cli.app import main

main()
