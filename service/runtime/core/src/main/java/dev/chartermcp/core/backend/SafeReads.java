package dev.chartermcp.core.backend;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;

/** When an operation's request changes nothing, and so may be sent again, or sent as a trial. Some GETs consume what they return. */
public enum SafeReads {
    ALWAYS,
    OF_READ_ONLY_SENDERS,
    NEVER;

    public static SafeReads of(Operation operation, Catalogue catalogue) {
        List<Tool> tools = catalogue.toolsOn(operation).toList();
        if (!operation.method().equals("GET") || !tools.stream().allMatch(Tool::readOnly)) {
            return NEVER;
        }
        // What can be replaced in place is a stored thing, and reading it leaves it there.
        boolean isStored = catalogue.backend().operations().stream()
                .anyMatch(other -> other.path().equals(operation.path())
                        && (other.method().equals("PUT") || other.method().equals("PATCH")));
        return isStored || tools.stream().anyMatch(tool -> tool.binding() != null) ? ALWAYS : OF_READ_ONLY_SENDERS;
    }

    boolean include(Sender sender) {
        return this == ALWAYS || (this == OF_READ_ONLY_SENDERS && sender.isReadOnly());
    }
}
