package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.spi.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An operation's path, with any fixed query and without its fragment. */
public final class PathTemplate {
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]*)}");

    /** Some servers drop a segment's parameters, or undo its escapes, before they resolve its dots. */
    private static final Pattern DOTS = Pattern.compile("(?i)(\\.|%2e){1,2}(;.*)?");

    /** One more than there are variables. */
    private final List<String> texts = new ArrayList<>();

    private final List<String> variables = new ArrayList<>();
    private final Set<String> fixedNames;
    private final int variablesInPath;

    public PathTemplate(String template) {
        String sent = StringUtils.substringBefore(template, '#');
        Matcher variable = VARIABLE.matcher(sent);
        int end = 0;
        while (variable.find()) {
            texts.add(Escaping.TEMPLATE.apply(sent.substring(end, variable.start())));
            variables.add(variable.group(1));
            end = variable.end();
        }
        texts.add(Escaping.TEMPLATE.apply(sent.substring(end)));
        variablesInPath = StringUtils.countMatches(StringUtils.substringBefore(sent, '?'), '{');
        fixedNames = Stream.of(StringUtils.split(StringUtils.substringAfter(sent, '?'), '&'))
                .map(pair -> StringUtils.substringBefore(pair, '='))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The names in its fixed query. */
    public Set<String> fixedNames() {
        return fixedNames;
    }

    /** {@code values} gives each variable's text, already escaped. One that would lead to another route is refused. */
    public StringBuilder fill(Function<String, @Nullable String> values) {
        var target = new StringBuilder(96).append(texts.get(0));
        for (int i = 0; i < variables.size(); i++) {
            String value = values.apply(variables.get(i));
            boolean inPath = i < variablesInPath;
            if (value == null || (inPath && value.isEmpty())) {
                throw leadsElsewhere();
            }
            int segment = target.lastIndexOf("/") + 1;
            target.append(inPath ? value : value.replace("&", "%26")).append(texts.get(i + 1));
            if (inPath && isDots(target, segment, i + 1 < variablesInPath)) {
                throw leadsElsewhere();
            }
        }
        return target;
    }

    private static boolean isDots(StringBuilder target, int start, boolean moreFollows) {
        if (target.charAt(start) != '.' && target.charAt(start) != '%') {
            return false;
        }
        String rest = target.substring(start);
        int end = StringUtils.indexOfAny(rest, '/', '?');
        return end < 0
                ? !moreFollows && DOTS.matcher(rest).matches()
                : DOTS.matcher(rest.substring(0, end)).matches();
    }

    private static ToolException leadsElsewhere() {
        return new ToolException(
                "INVALID_ARGUMENTS",
                "An id cannot be empty, \".\" or \"..\".",
                "Use an id that another tool returned.");
    }
}
