package dev.chartermcp.embedded.ignitionrag;

import dev.chartermcp.embedded.EmbeddedBackend;

/** A local RAG platform behind the IgnitionRAG contract. */
public final class IgnitionRagBackend implements EmbeddedBackend {
    public static final String CATALOGUE = "ignitionrag";

    @Override
    public String catalogue() {
        return CATALOGUE;
    }
}
