package dev.chartermcp.codegen.choice;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.util.Map;
import java.util.stream.Collectors;

/** Some patterns match no operation. */
public final class UnmatchedPatternException extends MisuseException {
    private static final long serialVersionUID = 1L;

    private final transient Map<String, String> advice;

    UnmatchedPatternException(Map<String, String> advice) {
        super(advice.entrySet().stream()
                .map(each -> Diagnostic.oneLine(problemWith(each.getKey()) + " " + each.getValue()))
                .collect(Collectors.joining("\n")));
        this.advice = advice;
    }

    /** What to write instead, by pattern. */
    public Map<String, String> advice() {
        return advice;
    }

    public static String problemWith(String pattern) {
        return "The pattern \"%s\" matches no operation.".formatted(pattern);
    }
}
