"""A small repository to remove files from."""

TAX = "def tax(amount):\n    return amount * RATE\n"
SHOP = {"src/shop/cart.py": "cart = 1\n", "src/shop/price.py": "price = 2\n", "lib/money/tax.py": TAX}


def stage(repo, files):
    repo.write(files)
    repo.git("add", "-A")
