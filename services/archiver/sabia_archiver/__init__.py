"""The archiver: copies each room's history to the database, trims Redis, and takes idle rooms out of it.

Any number of replicas share the work. Each claims the rooms that are due, and makes a pass of `sabia.store.archiving`.
"""
