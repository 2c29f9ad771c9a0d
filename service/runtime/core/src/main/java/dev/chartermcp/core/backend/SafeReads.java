package dev.chartermcp.core.backend;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.HashSet;
import java.util.Set;

/** Which GETs of a generated client change nothing, and so may be sent again. Some consume what they return. */
final class SafeReads {
    private final Set<String> safePaths = new HashSet<>();
    private final Set<String> consumingPaths = new HashSet<>();

    SafeReads(Catalogue catalogue) {
        // What can be replaced in place is a stored thing, and reading it leaves it there.
        catalogue.backend().operations().stream()
                .filter(operation ->
                        operation.method().equals("PUT") || operation.method().equals("PATCH"))
                .forEach(operation -> safePaths.add(operation.path()));
        for (Tool tool : catalogue.tools()) {
            Operation bound = tool.binding() == null
                    ? null
                    : catalogue.backend().operation(tool.binding().operationId());
            if (bound != null && bound.method().equals("GET")) {
                (tool.readOnly() ? safePaths : consumingPaths).add(bound.path());
            }
        }
    }

    /** {@code path} is a template. */
    boolean include(String method, String path, Sender sender) {
        return method.equals("GET")
                && !consumingPaths.contains(path)
                && (sender.isReadOnly() || safePaths.contains(path));
    }
}
