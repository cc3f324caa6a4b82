import { type Language, meaningsOf } from '../language.ts';

export const python: Language = {
  syntax: {
    comment: /#.*/y,
    name: /[\p{L}\w]+/uy,
    operators: { or: '||', ':=': '=' },
    interpolating: '',
    interpolation: /(?<!\{)\{(?!\{)/y,
    prefixedQuote: /([rbuft]{0,2})("""|'''|"|')/iy,
  },
  noise: /^(?:builtins|__builtins__)\./,
  firstArgument: 1,
  meanings: meaningsOf({
    shell:
      'os.{system,popen} subprocess.{getoutput,getstatusoutput} asyncio.create_subprocess_shell pexpect.{run,spawn}',
    start: 'subprocess.{run,call,check_call,check_output,Popen} asyncio.create_subprocess_exec pty.spawn',
    startNamed: 'os.{execl,execlp,execv,execve,execvp,execvpe,posix_spawn,posix_spawnp}',
    evaluate: 'exec eval',
    open: 'open io.{open,FileIO} codecs.open os.open gzip.open .open',
    read: '.read_text .read_bytes dotenv.dotenv_values fileinput.input linecache.{getline,getlines}',
    write: '.write_text .write_bytes os.truncate',
    append: '.touch os.{chmod,chown} .chmod',
    delete: 'os.{remove,unlink} .unlink',
    deleteTree: 'shutil.rmtree distutils.dir_util.remove_tree .rmtree',
    copy: 'shutil.{copy,copy2,copyfile,copytree} os.{link,symlink}',
    move: 'shutil.move os.{rename,renames,replace} .rename',
    chdir: 'os.chdir',
    download: `urllib.request.{urlopen,Request} urllib.urlopen urllib2.urlopen urlopen requests.get httpx.get
      requests.Session().get httpx.Client().get`,
    save: 'urllib.request.urlretrieve urllib.urlretrieve',
    upload: `requests.{post,put,patch} httpx.{post,put,patch} requests.Session().{post,put,patch}
      httpx.Client().{post,put,patch}`,
    connect: 'socket.create_connection socket.socket().connect',
    print: 'print sys.stdout.write',
    decode: `base64.{b64decode,urlsafe_b64decode,standard_b64decode,b32decode,b16decode,b85decode,a85decode,decodebytes}
      codecs.decode binascii.{unhexlify,a2b_base64,a2b_hex} bytes.fromhex bytearray.fromhex zlib.decompress
      gzip.decompress bz2.decompress lzma.decompress marshal.loads`,
    same: `str dict list sorted tuple set reversed compile os.fspath os.path.normpath shlex.quote .strip .rstrip .encode
      .decode .as_posix`,
    join: 'os.path.join pathlib.{Path,PosixPath,PurePath} Path .joinpath',
    resolve: 'os.path.{abspath,realpath} .resolve .absolute',
    parent: 'os.path.dirname .parent',
    home: 'pathlib.Path.home Path.home',
    cwd: 'os.getcwd pathlib.Path.cwd Path.cwd',
    temp: 'tempfile.{mkdtemp,mktemp,TemporaryDirectory,gettempdir}',
    expand: 'os.path.{expanduser,expandvars} .expanduser',
    variable: 'os.getenv os.environ.get',
    glob: 'glob.{glob,iglob} .glob .rglob',
    list: '.iterdir os.scandir',
    names: 'os.listdir',
    extend: '.append .extend',
    split: 'shlex.split .split',
    joinWith: '.join',
    format: '.format',
    attribute: 'getattr',
    module: '__import__ importlib.import_module',
    environment: 'os.environ',
    arguments: 'sys.argv',
    input: 'sys.stdin input',
    script: '__file__',
  }),
};
