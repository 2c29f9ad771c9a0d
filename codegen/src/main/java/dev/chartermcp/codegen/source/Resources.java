package dev.chartermcp.codegen.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** Text that ships inside the generator. */
public final class Resources {
    private Resources() {}

    public static String text(String absoluteName) {
        try {
            return IOUtils.toString(requireNonNull(Resources.class.getResource(absoluteName), absoluteName), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
