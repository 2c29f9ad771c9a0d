package dev.chartermcp.pact.source;

import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The page that tells a backend team which provider states to implement. */
public final class StateDocs {

    private static final String INTRODUCTION = """
            # Provider states of %s

            <!-- Generated from pact/src/main/resources/pacts/%s. Do not edit. -->

            **Verification writes data.** Each state creates records, and the requests then change and delete them. Run it
            against a disposable backend, and never expose the state URL in production.

            Before each of the %d interactions the verifier POSTs `{"state": "<name>", "action": "setup"}` to the state URL.
            The backend creates what the state describes and answers with a JSON object of the values listed, each a string
            of its own choosing. Afterwards the same is sent with `"action": "teardown"`. Both carry `%s`.
            """;

    private StateDocs() {}

    public static String of(PactSource source) {
        Catalogue catalogue = source.catalogue();
        Preamble preamble = source.preamble();
        var page = new StringBuilder(INTRODUCTION.formatted(
                catalogue.title(),
                catalogue.name(),
                source.interactions().size(),
                catalogue.backend().credentialSetting()));
        if (!preamble.everyStateGives().isEmpty()) {
            page.append("\nEvery state also gives ")
                    .append(code(preamble.everyStateGives()))
                    .append(".\n");
        }
        table(
                page,
                "States",
                List.of("State", "What must exist", "Values"),
                preamble.states(),
                state -> state.description() + " | " + code(state.gives()));
        table(page, "Values", List.of("Value", "Meaning"), preamble.values(), Preamble.Value::description);
        table(
                page,
                "Features that `--without` skips",
                List.of("Feature", "What it is"),
                preamble.features(),
                text -> text);
        return page.toString();
    }

    private static <T> void table(
            StringBuilder page, String title, List<String> columns, Map<String, T> rows, Function<T, String> cells) {
        if (!rows.isEmpty()) {
            page.append("\n## " + title + "\n\n| " + String.join(" | ", columns) + " |\n|"
                    + "---|".repeat(columns.size()) + "\n");
            rows.forEach((name, row) -> page.append("| `" + name + "` | " + cells.apply(row) + " |\n"));
        }
    }

    private static String code(List<String> names) {
        return names.stream().map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }
}
