"""The narration as sound: recorded by a person, or spoken by a synthetic voice."""
