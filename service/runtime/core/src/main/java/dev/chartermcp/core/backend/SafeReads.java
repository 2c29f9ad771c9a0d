package dev.chartermcp.core.backend;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;

/** When a generated client's request changes nothing, and so may be sent again. Some GETs consume what they return. */
enum SafeReads {
    ALWAYS,
    OF_READ_ONLY_SENDERS,
    NEVER;

    static SafeReads of(Operation operation, Catalogue catalogue) {
        List<Tool> bound = catalogue.tools().stream()
                .filter(tool ->
                        tool.binding() != null && tool.binding().operationId().equals(operation.id()))
                .toList();
        if (!operation.method().equals("GET") || !bound.stream().allMatch(Tool::readOnly)) {
            return NEVER;
        }
        // What can be replaced in place is a stored thing, and reading it leaves it there.
        boolean isStored = catalogue.backend().operations().stream()
                .anyMatch(other -> other.path().equals(operation.path())
                        && (other.method().equals("PUT") || other.method().equals("PATCH")));
        return isStored || !bound.isEmpty() ? ALWAYS : OF_READ_ONLY_SENDERS;
    }

    boolean include(Sender sender) {
        return this == ALWAYS || (this == OF_READ_ONLY_SENDERS && sender.isReadOnly());
    }
}
