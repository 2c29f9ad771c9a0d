package dev.chartermcp.local.ignitionrag;

import dev.chartermcp.local.EmbeddedBackend;

/** A local RAG platform behind the IgnitionRAG contract. */
public final class IgnitionRagBackend implements EmbeddedBackend {
    public static final String CATALOGUE = "ignitionrag";

    @Override
    public String catalogue() {
        return CATALOGUE;
    }
}
