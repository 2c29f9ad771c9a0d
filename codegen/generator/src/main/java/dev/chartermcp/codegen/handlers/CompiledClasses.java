package dev.chartermcp.codegen.handlers;

import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.classreading.SimpleMetadataReaderFactory;

/** Reads class files without loading them, so none of the project's code runs. */
final class CompiledClasses {
    private final ClassLoader classPath;
    private final MetadataReaderFactory readers;
    private final Map<String, Set<String>> supertypes = new HashMap<>();

    CompiledClasses(ClassLoader classPath) {
        this.classPath = classPath;
        readers = new SimpleMetadataReaderFactory(classPath);
    }

    static List<Path> filesUnder(Path root) {
        return Folders.filesUnder(root)
                .filter(path -> path.toString().endsWith(".class"))
                .toList();
    }

    /** Those under {@code root} that can be made without an enclosing instance. */
    List<String> concreteIn(Path root) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path file : filesUnder(root)) {
            AnnotationMetadata type =
                    readers.getMetadataReader(new FileSystemResource(file)).getAnnotationMetadata();
            if (type.isConcrete() && type.isIndependent()) {
                names.add(type.getClassName());
            }
        }
        return names;
    }

    /** Every class and interface that {@code name} extends, at any distance, as far as the class path has them. */
    Set<String> supertypesOf(String name) throws IOException {
        Set<String> all = supertypes.get(name);
        if (all == null) {
            all = new TreeSet<>();
            supertypes.put(name, all);
            if (isReadable(name)) {
                AnnotationMetadata type = read(name);
                for (String direct : Stream.concat(
                                Stream.ofNullable(type.getSuperClassName()), Stream.of(type.getInterfaceNames()))
                        .toList()) {
                    all.add(direct);
                    all.addAll(supertypesOf(direct));
                }
            }
        }
        return all;
    }

    /** Whether the class has that annotation, or one that is made from it. */
    boolean isAnnotated(String name, String annotation) {
        try {
            return read(name).isAnnotated(annotation);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JDK's own classes implement no tool, and may be newer than the reader. */
    private boolean isReadable(String name) {
        URL file = classPath.getResource(name.replace('.', '/') + ".class");
        return file != null && !file.getProtocol().equals("jrt");
    }

    private AnnotationMetadata read(String name) throws IOException {
        return readers.getMetadataReader(name).getAnnotationMetadata();
    }
}
