package dev.cloche.internal.value;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.cloche.Description;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapper of Jackson 2: Cloche's own, or a copy of the application's. */
final class Jackson2 implements Mapper {
  /** Writes plain values as they are, whatever the application's settings. */
  private static final ObjectMapper PLAIN = new ObjectMapper();

  private static final Mapper STANDARD =
      new Jackson2(
          JsonMapper.builder()
              .addModules(new Jdk8Module(), new JavaTimeModule())
              .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
              .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
              .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
              .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .build());

  private final ObjectMapper mapper;
  private final ObjectMapper argumentMapper;

  private Jackson2(ObjectMapper own) {
    mapper =
        own.registerModule(new Guards())
            // Neither 2.5 nor null may quietly become an int.
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
    argumentMapper =
        mapper
            .copy()
            .enable(
                DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS);
  }

  static Mapper standard() {
    return STANDARD;
  }

  static Mapper copyOf(Object objectMapper) {
    return new Jackson2(((ObjectMapper) objectMapper).copy());
  }

  @Override
  public @Nullable Object toPlain(Object value) {
    var tokens = new TokenBuffer(PLAIN, false);
    try {
      mapper.writeValue(tokens, value);
      return PLAIN.readValue(tokens.asParser(), Object.class);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object plain, Type type, boolean isArgument)
      throws Misfit {
    var tokens = new TokenBuffer(mapper, false);
    try {
      PLAIN.writeValue(tokens, plain);
      return (isArgument ? argumentMapper : mapper)
          .readValue(tokens.asParser(), mapper.constructType(type));
    } catch (InvalidDefinitionException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    } catch (JsonMappingException e) {
      throw new Misfit(
          e.getOriginalMessage(),
          e,
          e.getPath().stream().map(step -> Misfit.step(step.getFieldName(), step.getIndex())),
          e instanceof MismatchedInputException wrong
              ? requireNonNullElse(wrong.getTargetType(), Object.class)
              : null,
          e instanceof UnrecognizedPropertyException unknown
              ? unknown.getKnownPropertyIds()
              : null);
    } catch (IOException e) {
      throw new Misfit(String.valueOf(e.getMessage()), e, Stream.empty(), null, null);
    }
  }

  @Override
  public List<Mapping.Property> propertiesOf(Class<?> type) {
    return mapper
        .getSerializationConfig()
        .introspect(mapper.constructType(type))
        .findProperties()
        .stream()
        .filter(BeanPropertyDefinition::couldSerialize)
        .map(
            one ->
                Mapping.Property.of(
                    one.getName(),
                    one.getAccessor().getMember(),
                    one.getAccessor().getAnnotation(Description.class),
                    one.couldDeserialize()))
        .toList();
  }

  private static final class Guards extends SimpleModule {
    private static final long serialVersionUID = 1;

    @Override
    public void setupModule(SetupContext context) {
      context.insertAnnotationIntrospector(new VersionCheck());
      context.addBeanDeserializerModifier(
          new BeanDeserializerModifier() {
            @Override
            public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> reader) {
              return TimeForms.covers(type.getBeanClass()) && TimeForms.isStock(reader)
                  ? new TextOnly(reader, false)
                  : reader;
            }
          });
    }
  }

  /** Jackson asks this of each type, before it makes what writes or reads the type. */
  private static final class VersionCheck extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(Annotated annotated) {
      if (annotated instanceof AnnotatedClass) {
        JacksonAnnotations.refuseIgnored(
            annotated.getRawType(),
            JacksonAnnotations.OF_JACKSON_2,
            JacksonAnnotations.OF_JACKSON_3);
      }
      return null;
    }

    @Override
    public @Nullable Object findKeySerializer(Annotated annotated) {
      return findSerializer(annotated);
    }

    @Override
    public @Nullable Object findDeserializer(Annotated annotated) {
      return findSerializer(annotated);
    }
  }

  private static final class TextOnly extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    private final boolean hasPattern;

    TextOnly(JsonDeserializer<?> reader, boolean hasPattern) {
      super(reader);
      this.hasPattern = hasPattern;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> reader) {
      return new TextOnly(reader, hasPattern);
    }

    @Override
    public JsonDeserializer<?> createContextual(
        DeserializationContext context, BeanProperty property) throws JsonMappingException {
      JsonDeserializer<?> reader = super.createContextual(context, property).getDelegatee();
      JsonFormat.Value format = findFormatOverrides(context, property, handledType());
      return TimeForms.isOverriddenBy(format) ? reader : new TextOnly(reader, format.hasPattern());
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return parser.hasToken(JsonToken.VALUE_STRING) && TimeForms.fits(parser.getText(), hasPattern)
          ? super.deserialize(parser, context)
          : context.reportInputMismatch(
              handledType(), "must be " + TimeForms.describe(handledType()));
    }
  }
}
