"""The country between the town and its sites."""
