"""What monsters do beyond moving and striking, under any rule set."""
