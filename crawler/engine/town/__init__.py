"""The company between expeditions: its money, its days, its people and what it hears."""
