"""Table ordering for Nine Bends Noodle House."""
