"""Adapters. Each translates one platform to events and from documents, and holds no other logic."""
