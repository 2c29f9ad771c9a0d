package dev.chartermcp.codegen.diagnostics;

/** A command cannot do what was asked. The message says why, and is all that the user sees. */
public class MisuseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MisuseException(String message) {
        super(message);
    }
}
