package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.search.SearchTool;
import dev.chartermcp.core.search.UnknownNames;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.spi.ToolException;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The call inside one of {@code call_read_tool} or {@code call_write_tool}. Its arguments are not yet checked. */
record ForwardedCall(String name, ObjectNode arguments) {
    private static final String NAME = "name";
    private static final String ARGUMENTS = "arguments";
    private static final Set<String> NO_ARGUMENTS = Set.of("", "null");

    /** It throws a {@link ToolException} unless {@code caller} may make the call. A read may go by either caller. */
    static ForwardedCall of(SearchTool caller, ObjectNode given, Arguments check, ToolView view, Account account) {
        refuseStrays(given);
        if (given.path(ARGUMENTS).isString()
                && NO_ARGUMENTS.contains(given.path(ARGUMENTS).stringValue().strip())) {
            given.remove(ARGUMENTS);
        }
        check.prepare(caller.toolName(), given, account);
        String name = given.path(NAME).stringValue().strip();
        ServedTool tool = view.named(name);
        if (tool == null) {
            throw UnknownNames.failure(name, view.tools());
        }
        if (caller == SearchTool.CALL_READ && !tool.contract().readOnly()) {
            throw new ToolException(
                    "NOT_A_READ_TOOL",
                    "%s may change data, so %s does not run it.".formatted(name, caller.toolName()),
                    "Nothing was sent. Call it with %s.".formatted(SearchTool.CALL_WRITE.toolName()));
        }
        return new ForwardedCall(name, given.get(ARGUMENTS) instanceof ObjectNode own ? own : Json.object());
    }

    /** They are not moved inside, since the tool may have a "name" or "arguments" of its own. */
    private static void refuseStrays(ObjectNode given) {
        given.forEachEntry((field, value) -> {
            if (!field.equals(NAME) && !field.equals(ARGUMENTS)) {
                throw new ToolException(
                        "INVALID_ARGUMENTS",
                        JsonRpcException.excerpt(field) + " is not a known field.",
                        "Nothing was sent. Put the tool's name in \"name\", and all its own arguments, a cursor too,"
                                + " inside \"arguments\".");
            }
        });
    }
}
