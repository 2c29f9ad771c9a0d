package dev.chartermcp.embedded.ignitionrag.collections;

/** Published once a collection has left the database, so that what belongs to it goes too. */
public record CollectionDeleted(String id) {}
