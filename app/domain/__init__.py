"""Tables, players and scoring around the card rules: pure functions over immutable values."""
