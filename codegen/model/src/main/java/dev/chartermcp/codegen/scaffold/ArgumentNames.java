package dev.chartermcp.codegen.scaffold;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Names the arguments of one tool after the parts of a request, whose own names a client may refuse or confuse. */
final class ArgumentNames {
    private static final int MAX_LENGTH = 60;
    private static final Pattern SIGN = Pattern.compile("<=|>=|!=|\\[]|[<>!=~$@#*^+%]");
    private static final Pattern COMPARISON = Pattern.compile("[<>!=~]");
    private static final Map<String, String> SIGNS = Map.ofEntries(
            Map.entry("<=", "lte"),
            Map.entry(">=", "gte"),
            Map.entry("!=", "not"),
            Map.entry("[]", "list"),
            Map.entry("<", "lt"),
            Map.entry(">", "gt"),
            Map.entry("!", "not"),
            Map.entry("=", "eq"),
            Map.entry("~", "like"),
            Map.entry("$", "dollar"),
            Map.entry("@", "at"),
            Map.entry("#", "hash"),
            Map.entry("*", "star"),
            Map.entry("^", "caret"),
            Map.entry("+", "plus"),
            Map.entry("%", "percent"));

    private final boolean overwriteIdentity;
    private final Set<String> fields;
    private final Map<String, Long> byUsualName;
    private final Map<String, Long> byWords;
    private final Set<String> given = new HashSet<>();
    private final Set<String> named = new HashSet<>();

    /** {@code fields} are the names of all the parts that will ask for an argument. */
    ArgumentNames(List<String> fields, boolean overwriteIdentity) {
        this.overwriteIdentity = overwriteIdentity;
        this.fields = Set.copyOf(fields);
        byUsualName = this.fields.stream().collect(groupingBy(this::usual, counting()));
        byWords = this.fields.stream().collect(groupingBy(Wording::toolName, counting()));
    }

    /** A new name for {@code field}, which goes {@code in} the query, a header or the like. */
    String of(String field, String in) {
        String name = isSpeltOut(field) ? speltOut(field) : usual(field);
        if (!named.add(field)) {
            name = StringUtils.left(name, MAX_LENGTH - 10) + "_in_" + in;
        }
        String free = name;
        for (int n = 2; (!free.equals(field) && fields.contains(free)) || !given.add(free); n++) {
            free = StringUtils.left(name, MAX_LENGTH) + "_" + n;
        }
        return free;
    }

    String ofWholeBody() {
        String name = "body";
        while (!given.add(name)) {
            name += "Value";
        }
        return name;
    }

    /** Whether the argument's name alone would not tell a reader of the API's own documents which field it is. */
    boolean obscures(String field) {
        return isSpeltOut(field) || COMPARISON.matcher(field).find();
    }

    private String usual(String field) {
        if (readsAsTheCallers(Names.member(field))) {
            return "target" + Names.pascal(field);
        }
        return isPortable(field) ? field : Wording.toolName(field);
    }

    private boolean isSpeltOut(String field) {
        return !isPortable(field)
                && (Wording.asciiWords(field).isEmpty()
                        || byUsualName.getOrDefault(usual(field), 0L) > 1
                        || (COMPARISON.matcher(field).find() && byWords.getOrDefault(Wording.toolName(field), 0L) > 1));
    }

    /** {@code DateSent<} gives {@code date_sent_lt}. */
    private static String speltOut(String field) {
        List<String> words =
                Wording.asciiWords(SIGN.matcher(field).replaceAll(sign -> " " + SIGNS.get(sign.group()) + " "));
        return words.isEmpty() ? "field" : StringUtils.left(String.join("_", words), MAX_LENGTH);
    }

    private static boolean isPortable(String field) {
        return Portability.ARGUMENT_NAME.matcher(field).matches();
    }

    /** A call's organisation and scope are its caller's, so a field that chooses others is named for that. */
    private boolean readsAsTheCallers(String member) {
        return Marks.IDENTITY_FIELDS.contains(member) && (overwriteIdentity || !member.equals("userId"));
    }
}
