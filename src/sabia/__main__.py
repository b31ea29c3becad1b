from sabia.cli import main

main()
