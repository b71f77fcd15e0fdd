from explorer.command import main

main()
