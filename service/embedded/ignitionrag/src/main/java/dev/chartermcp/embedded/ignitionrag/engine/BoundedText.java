package dev.chartermcp.embedded.ignitionrag.engine;

import java.io.Writer;

/** Text that fails its node as soon as it grows past what one node may give. */
public final class BoundedText extends Writer {
    public static final int MAX_CHARACTERS = 4_000_000;

    private final StringBuilder text = new StringBuilder();

    @Override
    public void write(char[] characters, int offset, int length) {
        if (text.length() + length > MAX_CHARACTERS) {
            throw NodeFailure.because(
                    "VALUE_TOO_LARGE", "The node's result is longer than %d characters.".formatted(MAX_CHARACTERS));
        }
        text.append(characters, offset, length);
    }

    int length() {
        return text.length();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public String toString() {
        return text.toString();
    }
}
