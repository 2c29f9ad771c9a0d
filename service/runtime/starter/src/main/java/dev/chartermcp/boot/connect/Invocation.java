package dev.chartermcp.boot.connect;

import java.util.List;
import java.util.Map;

/** The arguments and variables that the server was started with. They hold its secrets. */
public record Invocation(List<String> arguments, Map<String, String> variables) {
    @Override
    public String toString() {
        return "Invocation";
    }
}
