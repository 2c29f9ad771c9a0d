package dev.chartermcp.embedded.ignitionrag.collections;

/** Published once a document has left the database. */
public record DocumentDeleted(String collectionId, String id) {}
