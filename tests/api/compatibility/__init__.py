"""Recording a release, and holding a later binary to the record."""
