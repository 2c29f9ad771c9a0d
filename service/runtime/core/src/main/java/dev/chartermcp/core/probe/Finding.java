package dev.chartermcp.core.probe;

import dev.chartermcp.spi.contract.Operation;
import java.util.Locale;

/** What one operation turned out to be. {@code detail} never quotes the backend's data. */
public record Finding(Operation operation, Verdict verdict, String detail) {

    public enum Verdict {
        MATCHING,
        MISSING,
        DIFFERENTLY_SHAPED,
        /** It did not answer, or refused, so its shape is unknown. */
        FAILED,
        NOT_TRIED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        public boolean isFault() {
            return this != MATCHING && this != NOT_TRIED;
        }
    }
}
