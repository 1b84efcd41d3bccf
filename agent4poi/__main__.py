from agent4poi.cli.main import main

main()
