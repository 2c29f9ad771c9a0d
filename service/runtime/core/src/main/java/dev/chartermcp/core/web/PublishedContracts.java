package dev.chartermcp.core.web;

import java.io.IOException;
import java.util.Optional;

/** The published files of the catalogues. Without such a bean, they are those that the build left on the class path. */
public interface PublishedContracts {
    /** The file at a path such as {@code shop/index.json}. It may block. */
    Optional<byte[]> file(String path) throws IOException;
}
