import java.io.File;
import java.nio.file.Files;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.DefaultApi;
import org.openapitools.client.model.Contents;
import org.openapitools.client.model.Job;
import org.openapitools.client.model.Limits;
import org.openapitools.client.model.NewProgram;
import org.openapitools.client.model.NewSession;
import org.openapitools.client.model.NewWorkspace;
import org.openapitools.client.model.ProgramCall;
import org.openapitools.client.model.Result;
import org.openapitools.client.model.SessionJob;

/** Uses the client that has been generated from a server's OpenAPI document. Run it with -ea. */
final class UseGenerated {
  private UseGenerated() {}

  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.setBasePath(arguments[0]).setBearerToken("a");
    var api = new DefaultApi(client);

    Job job =
        new Job()
            .language("python")
            .code("open('out', 'w').write(open('in').read()); inputs")
            .input(1L << 40)
            .limits(new Limits().fuel(1L << 40));
    Result result = api.run(job.putFilesItem("in", new Contents("hi")), null, null);
    assert is(1L << 40, result.getValue()) : result;
    assert result.getFiles().get("out").get$Bytes().length == 2 : result;
    assert api.run(new Job().language("js").code("\nnull.x"), null, null).getError().getLine() == 2;

    String session = api.openSession(new NewSession().language("js"), null, null).getId();
    assert is(42, api.runInSession(session, new SessionJob().code("6 * 7"), null, null).getValue());

    String program =
        api.prepareProgram(
                new NewProgram().language("js").code("export default (n = 0) => 2 * n"), null, null)
            .getId();
    assert is(0, api.callProgram(program, null, null, new ProgramCall()).getValue());
    assert is(
        4,
        api.callProgram(program, null, null, new ProgramCall().arguments(List.of(2))).getValue());
    assert is(
        6,
        api.callProgram(program, null, null, new ProgramCall().rows(List.of(3)))
            .getRows()
            .get(0)
            .getValue());

    if (arguments.length > 1) {
      String workspace = api.openWorkspace(null, null, new NewWorkspace()).getId();
      api.writeFile(
          workspace, "a/b", Files.writeString(new File("upload").toPath(), "é").toFile(), null);
      assert Files.readString(api.readFile(workspace, "a/b", null).toPath()).equals("é");
      api.closeWorkspace(workspace, null);
    }
  }

  private static boolean is(long expected, Object value) {
    return ((Number) value).longValue() == expected;
  }
}
