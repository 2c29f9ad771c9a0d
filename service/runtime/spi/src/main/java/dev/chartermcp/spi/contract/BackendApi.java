package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of several APIs through which a catalogue can reach its backend. It holds only what differs from the catalogue.
 *
 * @param backend with no operations
 * @param paths the path of each operation that it offers, by id
 * @param tools the names of those that it can serve
 * @param changedTools those among them that take fewer arguments here
 */
public record BackendApi(
        String name,
        Catalogue.@Nullable Tenancy tenancy,
        BackendContract backend,
        Map<String, String> paths,
        List<String> tools,
        List<Tool> changedTools) {

    BackendContract backendOf(Catalogue catalogue) {
        return backend.withOperations(catalogue.backend().operations().stream()
                .filter(operation -> paths.containsKey(operation.id()))
                .map(operation -> operation.at(paths.getOrDefault(operation.id(), operation.path())))
                .toList());
    }

    List<Tool> toolsOf(Catalogue catalogue) {
        return catalogue.tools().stream()
                .filter(tool -> tools.contains(tool.name()))
                .map(tool -> changedTools.stream()
                        .filter(changed -> changed.name().equals(tool.name()))
                        .findFirst()
                        .orElse(tool))
                .toList();
    }
}
