package dev.chartermcp.embedded.ignitionrag.collections;

/** A chunk's place: its document, and its position there from 0. */
public record ChunkId(String documentId, int position) {
    @Override
    public String toString() {
        return documentId + "-" + position;
    }
}
