package dev.chartermcp.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.core.web.PublishedContracts;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The published form of what is served. A file is written out only when it is asked for. */
final class ServedContracts implements PublishedContracts {
    private volatile Map<String, Supplier<Map<String, Object>>> byCatalogue = Map.of();

    void publish(Reading reading) {
        byCatalogue = reading.lint().catalogues().stream()
                .collect(Collectors.toMap(
                        CatalogueContract::name,
                        catalogue -> Suppliers.<Map<String, Object>>memoize(() -> Archive.filesOf(catalogue))));
    }

    @Override
    public Optional<byte[]> file(String path) {
        return Optional.ofNullable(byCatalogue.get(StringUtils.substringBefore(path, '/')))
                .map(files -> files.get().get(StringUtils.substringAfter(path, '/')))
                .map(content -> JsonText.of(content).getBytes(UTF_8));
    }
}
