package dev.chartermcp.codegen.description;

import dev.chartermcp.codegen.diagnostics.MisuseException;

/** A description was found, but cannot be parsed. The message gives the place. */
public final class MalformedDescriptionException extends MisuseException {
    private static final long serialVersionUID = 1;

    MalformedDescriptionException(String message) {
        super(message);
    }
}
