from hgtools.cli import main

main()
