package dev.chartermcp.common;

import java.util.List;

/** The settings cannot be used. The message is written for the operator and needs no stack trace. */
public final class InvalidSettingsException extends RuntimeException {
    public InvalidSettingsException(List<String> problems) {
        super("Charter cannot start:\n  - " + String.join("\n  - ", problems));
    }
}
