package dev.chartermcp.mcp.stdio;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Payloads;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Splits input at line feeds without decoding it, so the platform's charset plays no part. */
final class Lines {
    private final InputStream in;

    Lines(InputStream in) {
        this.in = new BufferedInputStream(in);
    }

    /** The next line that is not blank, or empty at the end. One over the limit is skipped with a {@link JsonRpcException}. */
    Optional<byte[]> next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && (next != '\n' || line.size() == 0); next = in.read()) {
            boolean leadingSpace = line.size() == 0 && Character.isWhitespace(next);
            if (!leadingSpace && line.size() <= Payloads.MAX_BYTES) {
                line.write(next);
            }
        }
        if (line.size() > Payloads.MAX_BYTES) {
            throw Payloads.tooLarge();
        }
        return line.size() == 0 ? Optional.empty() : Optional.of(line.toByteArray());
    }
}
