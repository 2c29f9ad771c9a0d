package dev.chartermcp.codegen.schema;

import com.google.common.base.CaseFormat;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;

/** Turns names from contracts into Java's. */
public final class Names {

    /** Methods that every object, or every generated class, already has. */
    private static final Set<String> TAKEN = Set.of(
            "clone",
            "equals",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "yield",
            "otherFields");

    private Names() {}

    /** {@code rag.self_query} gives {@code RagSelfQuery}. */
    public static String pascal(String name) {
        StringBuilder pascal = new StringBuilder(name.length());
        boolean startsWord = true;
        for (int i = 0; i < name.length(); i += Character.charCount(name.codePointAt(i))) {
            int letter = name.codePointAt(i);
            if (Character.isLetterOrDigit(letter)) {
                pascal.appendCodePoint(startsWord ? Character.toTitleCase(letter) : letter);
            }
            startsWord = !Character.isLetterOrDigit(letter);
        }
        return pascal.toString();
    }

    /** A name fit for a class. */
    public static String type(String name) {
        String pascal = pascal(name);
        return isName(pascal) ? pascal : "N" + pascal;
    }

    /** A name fit for a field, method or parameter. */
    public static String member(String name) {
        String camel = StringUtils.uncapitalize(type(name));
        return isName(camel) && !TAKEN.contains(camel) ? camel : camel + "Value";
    }

    /** For a word of letters and digits. */
    private static boolean isName(String word) {
        return !word.isEmpty() && Character.isLetter(word.codePointAt(0)) && !SourceVersion.isKeyword(word);
    }

    /** A name fit for a package. */
    public static String segment(String name) {
        String lower = type(name).toLowerCase(Locale.ROOT);
        return isName(lower) ? lower : lower + "_";
    }

    /** {@code rag.self_query} gives {@code RAG_SELF_QUERY}. */
    public static String constant(String name) {
        return CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, type(name));
    }

    /**
     * A different member name for each of {@code names}. Where two would meet, as {@code node_id} and {@code nodeId}
     * do, the one that is Java already keeps the name and the other is numbered.
     */
    public static Map<String, String> members(Collection<String> names) {
        Map<String, String> members = new HashMap<>();
        Set<String> used = new HashSet<>();
        names.stream()
                .sorted(Comparator.comparing(name -> !name.equals(member(name))))
                .forEach(name -> {
                    String member = member(name);
                    for (int n = 2;
                            used.contains(member) || used.contains("set" + StringUtils.capitalize(member));
                            n++) {
                        member = member(name) + n;
                    }
                    used.add(member);
                    used.add("set" + StringUtils.capitalize(member));
                    members.put(name, member);
                });
        return members;
    }
}
