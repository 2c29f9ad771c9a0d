package dev.chartermcp.embedded.miadi;

import dev.chartermcp.embedded.EmbeddedBackend;

/** A stand-in for the Miadi API. Like the real one, it leaves telling users apart to the server. */
public final class MiadiBackend implements EmbeddedBackend {
    public static final String CATALOGUE = "miadi";

    @Override
    public String catalogue() {
        return CATALOGUE;
    }
}
