"""What the party can be told to do outside a fight, one module a subject."""
