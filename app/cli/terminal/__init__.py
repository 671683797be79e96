"""The parts of `palace play`."""
