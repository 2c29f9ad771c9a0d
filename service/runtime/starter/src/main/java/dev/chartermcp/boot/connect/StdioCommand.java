package dev.chartermcp.boot.connect;

import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What starts this same server over stdio, from any folder. In place of each secret it has a blank, such as {@code <your API_TOKEN>}. */
public record StdioCommand(String command, List<String> args, Map<String, String> env) {

    /** For one of the served catalogues. It blocks. */
    public static StdioCommand of(Invocation invocation, Settings settings, CatalogueSettings catalogue)
            throws IOException {
        StdioCommand start = ThisJvm.start();
        List<String> args = new ArrayList<>(start.args());
        List<String> given = invocation.arguments();
        for (int i = 0; i < given.size(); i++) {
            String argument = given.get(i);
            String before = i == 0 ? "" : given.get(i - 1);
            if (argument.startsWith("-")) {
                args.add(CarriedValues.ofOption(argument));
            } else if (before.startsWith("-") && !before.contains("=")) {
                args.add(CarriedValues.withoutSecret(before, argument));
            } else {
                boolean isCommand = given.subList(0, i).stream().allMatch(earlier -> earlier.startsWith("-"));
                args.add(isCommand ? argument : CarriedValues.ofPlace(argument));
            }
        }
        Map<String, String> env = new TreeMap<>(start.env());
        env.putAll(StdioVariables.of(invocation.variables(), settings, catalogue));
        return new StdioCommand(start.command(), args, env);
    }

    boolean hasBlanks() {
        return Stream.concat(args.stream(), env.values().stream()).anyMatch(CarriedValues::hasBlank);
    }
}
