package dev.chartermcp.common;

/** A glob or regular expression that cannot be used. The message is for whoever wrote it. */
public final class InvalidPatternException extends RuntimeException {
    InvalidPatternException(String message) {
        super(message, null, false, false);
    }
}
