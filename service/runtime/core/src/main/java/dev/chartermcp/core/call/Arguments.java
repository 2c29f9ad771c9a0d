package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a tool's arguments as a client sent them, and gives them back as the contract describes them or not at all. */
final class Arguments {
    private static final int MAX_PROBLEMS_SHOWN = 20;
    private static final int MAX_PROBLEM_LENGTH = 1_000;

    private final Tool tool;
    private final String mode;
    private final Set<String> unchecked;
    private final Pruner otherModes;
    private final SchemaCheck check;
    private final List<String> textParameters;
    private final boolean hasScales;

    /** The {@code unchecked} arguments pass as they are, for a later step to judge. */
    Arguments(Tool tool, String mode, Set<String> unchecked) {
        this.unchecked = unchecked;
        this.tool = tool;
        this.mode = mode;
        this.otherModes = Pruner.removing(tool.inputSchema(), property -> Pruner.hiddenIn(mode, property));
        this.check = new SchemaCheck(tool.inputSchema());
        this.textParameters = textParametersOf(tool);
        this.hasScales = Scales.areIn(tool.inputSchema());
    }

    /** Changes {@code arguments} in place, or throws a {@link ToolException} that names every problem. */
    void prepare(String calledAs, ObjectNode arguments, Account account) {
        renameForAlias(calledAs, arguments);
        ObjectNode setAside = Json.object();
        for (String name : unchecked) {
            if (arguments.has(name)) {
                setAside.set(name, arguments.remove(name));
            }
        }
        unquote(arguments, account);
        quoteIds(arguments);
        refuseOtherModes(arguments);
        List<SchemaProblem> problems = check.problems(arguments);
        if (hasScales && problems.isEmpty()) {
            problems = Scales.mistakes(tool.inputSchema(), arguments, "")
                    .map(sentence -> new SchemaProblem("", Marks.SCALE, sentence))
                    .toList();
        }
        if (!problems.isEmpty()) {
            throw new ToolException(
                    "INVALID_ARGUMENTS",
                    describe(problems),
                    "Nothing was changed. Correct the arguments and call again.");
        }
        arguments.setAll(setAside);
    }

    private void unquote(ObjectNode arguments, Account account) {
        try {
            Coercion.apply(tool.inputSchema(), arguments, account);
        } catch (MeteredJson.LimitException overLimit) {
            throw tooMuchQuoted(requireNonNull(overLimit.getMessage()));
        } catch (NoRoomException noRoom) {
            throw noRoom.permanent() ? tooMuchQuoted("is too large for this server's memory") : noRoom;
        }
    }

    /** Clients turn an id of digits into a number. Outside the body it is sent as the same text either way. */
    private void quoteIds(ObjectNode arguments) {
        for (String name : textParameters) {
            if (arguments.path(name).isIntegralNumber()) {
                arguments.put(name, arguments.get(name).asString());
            }
        }
    }

    private static List<String> textParametersOf(Tool tool) {
        return Stream.ofNullable(tool.binding())
                .flatMap(binding -> binding.arguments().stream())
                .filter(route -> route.place() != Binding.Place.BODY_FIELD && route.place() != Binding.Place.WHOLE_BODY)
                .map(Binding.Route::source)
                .filter(name -> {
                    JsonNode schema = Schemas.property(tool.inputSchema(), name);
                    return Schemas.allows(schema, "string")
                            && !Schemas.allows(schema, "integer")
                            && !Schemas.allows(schema, "number");
                })
                .toList();
    }

    private static ToolException tooMuchQuoted(String how) {
        return new ToolException(
                "INVALID_ARGUMENTS",
                "The JSON that is quoted in the arguments " + how + ".",
                "Nothing was changed. Send less.");
    }

    private void renameForAlias(String calledAs, ObjectNode arguments) {
        for (Tool.Alias alias : tool.aliases()) {
            if (alias.name().equals(calledAs)) {
                ObjectNode old =
                        Json.object().setAll(arguments).retain(alias.arguments().keySet());
                arguments.remove(alias.arguments().keySet());
                alias.arguments().forEach((retired, current) -> {
                    JsonNode value = old.get(retired);
                    if (value == null || (value.isNull() && arguments.has(current))) {
                        return;
                    }
                    if (arguments.hasNonNull(current) && !arguments.get(current).equals(value)) {
                        throw new ToolException(
                                "INVALID_ARGUMENTS",
                                "%s is the old name of %s, and the two differ.".formatted(retired, current),
                                "Nothing was changed. Send one of them.");
                    }
                    arguments.set(current, value);
                });
            }
        }
    }

    private void refuseOtherModes(ObjectNode arguments) {
        Set<String> refused = new LinkedHashSet<>();
        otherModes.prune(arguments, (name, value) -> {
            // A client that fills every field with null has not chosen anything.
            if (!value.isNull()) {
                refused.add(name);
            }
        });
        if (!refused.isEmpty()) {
            throw new ToolException(
                    "FEATURE_NOT_AVAILABLE",
                    "%s cannot be set in %s mode.".formatted(String.join(", ", refused), mode),
                    "The platform manages that. Call again without it.");
        }
    }

    private static String describe(List<SchemaProblem> problems) {
        String shown = problems.stream()
                .limit(MAX_PROBLEMS_SHOWN)
                .map(SchemaProblem::message)
                .map(text -> Shortened.to(MAX_PROBLEM_LENGTH, text))
                .collect(Collectors.joining(" "));
        int more = problems.size() - MAX_PROBLEMS_SHOWN;
        return more > 0 ? shown + " And " + more + " more." : shown;
    }
}
