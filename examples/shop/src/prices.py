CENTS_PER_PARCEL = 450
FREE_PARCELS = 1
MOST_PARCELS = 20


def net_price(parcels):
    charged = min(parcels, MOST_PARCELS) - FREE_PARCELS
    return charged * CENTS_PER_PARCEL
