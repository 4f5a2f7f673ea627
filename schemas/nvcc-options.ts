/*
 * An entry holds an option's names, then `<v>` or `{a|b}` if it takes a value, then `,...` if that value is a list.
 */

/** The options of nvcc 13.0, for when no nvcc can be asked. */
export const documentedOptions = `
--cuda -cuda; --cubin -cubin; --fatbin -fatbin; --ptx -ptx; --optix-ir -optix-ir; --ltoir -ltoir; --preprocess -E;
--generate-dependencies -M; --generate-nonsystem-dependencies -MM; --generate-dependencies-with-compile -MD;
--generate-nonsystem-dependencies-with-compile -MMD; --dependency-output -MF; --generate-dependency-targets -MP;
--compile -c; --device-c -dc; --device-w -dw; --device-link -dlink; --link -link; --lib -lib; --run -run;
--output-file -o <v>; --pre-include -include <v>,...; --objdir-as-tempdir -objtemp; --library -l <v>,...;
--define-macro -D <v>,...; --undefine-macro -U <v>,...; --include-path -I <v>,...; --system-include -isystem <v>,...;
--library-path -L <v>,...; --output-directory -odir <v>; --compiler-bindir -ccbin <v>;
--allow-unsupported-compiler -allow-unsupported-compiler; --archiver-binary -arbin <v>;
--cudart -cudart {none|shared|static}; --cudadevrt -cudadevrt {none|static}; --libdevice-directory -ldir <v>;
--target-directory -target-dir <v>; --use-local-env -use-local-env; --force-cl-env-setup -force-cl-env-setup;
--profile -pg; --debug -g; --device-debug -G; --generate-line-info -lineinfo;
--optimization-info -opt-info {inline},...; --optimize -O <v>; --Ofast-compile -Ofc {0|max|mid|min};
--dopt -dopt {on}; --dlink-time-opt -dlto; --lto -lto; --gen-opt-lto -gen-opt-lto;
--ftemplate-backtrace-limit -ftemplate-backtrace-limit <v>; --ftemplate-depth -ftemplate-depth <v>;
--no-exceptions -noeh; --shared -shared; --x -x {c|c++|cu}; --std -std {c++03|c++11|c++14|c++17|c++20};
--no-host-device-initializer-list -nohdinitlist; --no-host-device-move-forward -nohdmoveforward;
--expt-relaxed-constexpr -expt-relaxed-constexpr; --extended-lambda -extended-lambda;
--expt-extended-lambda -expt-extended-lambda; --machine -m {64}; --m64 -m64; --compiler-options -Xcompiler <v>,...;
--linker-options -Xlinker <v>,...; --archive-options -Xarchive <v>,...; --ptxas-options -Xptxas <v>,...;
--nvlink-options -Xnvlink <v>,...; --static-global-template-stub -static-global-template-stub {true|false};
--device-entity-has-hidden-visibility -device-entity-has-hidden-visibility {true|false};
--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler;
--forward-unknown-to-host-linker -forward-unknown-to-host-linker; --forward-unknown-opts -forward-unknown-opts;
--dont-use-profile -noprof; --dryrun -dryrun; --verbose -v; --threads -t <v>; --split-compile -split-compile <v>;
--split-compile-extended -split-compile-extended <v>; --fdevice-syntax-only -fdevice-syntax-only;
--fdevice-time-trace -fdevice-time-trace <v>; --keep -keep; --keep-dir -keep-dir <v>; --save-temps -save-temps;
--clean-targets -clean; --time -time <v>; --run-args -run-args <v>,...; --input-drive-prefix -idp <v>;
--dependency-drive-prefix -ddp <v>; --drive-prefix -dp <v>; --dependency-target-name -MT <v>; --no-align-double;
--no-device-link -nodlink; --gpu-architecture -arch <v>; --gpu-code -code <v>,...; --generate-code -gencode <v>,...;
--relocatable-device-code -rdc {true|false}; --entries -e <v>,...; --maxrregcount -maxrregcount <v>;
--use_fast_math -use_fast_math; --ftz -ftz {true|false}; --prec-div -prec-div {true|false};
--prec-sqrt -prec-sqrt {true|false}; --fmad -fmad {true|false};
--extra-device-vectorization -extra-device-vectorization; --default-stream -default-stream {legacy|null|per-thread};
--disable-warnings -w; --keep-device-functions -keep-device-functions; --source-in-ptx -src-in-ptx;
--restrict -restrict; --Wreorder -Wreorder; --Wdefault-stream-launch -Wdefault-stream-launch;
--Wmissing-launch-bounds -Wmissing-launch-bounds; --Wext-lambda-captures-this -Wext-lambda-captures-this;
--Wno-deprecated-declarations -Wno-deprecated-declarations; --Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets;
--Werror -Werror {all-warnings|cross-execution-space-call|default-stream-launch|deprecated-declarations|ext-lambda-captures-this|missing-launch-bounds|reorder},...;
--resource-usage -res-usage; --extensible-whole-program -ewp; --no-compress -no-compress; --qpp-config -qpp-config;
--compile-as-tools-patch -astoolspatch; --list-gpu-code -code-ls; --list-gpu-arch -arch-ls;
--display-error-number -err-no; --no-display-error-number -no-err-no; --diag-error -diag-error <v>,...;
--diag-suppress -diag-suppress <v>,...; --diag-warn -diag-warn <v>,...; --host-linker-script -hls {use-lcs|gen-lcs};
--augment-host-linker-script -aug-hls; --relocatable-link -r; --brief-diagnostics -brief-diag {true|false};
--jump-table-density -jtd <v>; --relocatable-ptx -reloc-ptx;
--device-stack-protector -device-stack-protector {true|false};
--compress-mode -compress-mode {default|size|speed|balance|none}; --frandom-seed -frandom-seed <v>;
--sanitize -sanitize <v>; --jobserver -jobserver; --help -h; --version -V; --options-file -optf <v>,...;`;

/** Accepted by nvcc 12.9 and 13.0, yet missing from their `--help`. */
export const unlistedOptions = `
--cicc-options -Xcicc <v>,...; --cudafe-options -Xcudafe <v>,...; --fatbin-options -Xfatbin <v>,...;
--nvasm-options -Xnvasm <v>,...; --nvdisasm-options -Xnvdisasm <v>,...; --aggressive-inline -aggressive-inline;
--all-prefix <v>; --cicc-prefix <v>; --cpp-prefix <v>; --cudafe-prefix <v>; --nvlink-prefix <v>; --ptxas-prefix <v>;
--cuda-api-version -cuda-api-version <v>; --cl-version <v>; --dD -dD; --device-compilation <v>; --export-dir -dir <v>;
--extern-mode -ext <v>; --intern-mode -int <v>; --fassociative-math -fassociative-math; --global_var -global_var;
--host-relocatable-link -host-r; --legacy-launch-seq; --no-device-inline -nodinline; --no-libdevice -no-libdevice <v>;
-no-lineinfo-ia; --no-shadow-functions -no-shadow-functions; --nvasm-loopback -nvasm-loopback;
--nvvm-version -nvvm-version <v>; --restrict-in-struct -restrict-in-struct; --tdump -tdump;
--tool-name -tool-name <v>; --use-cubin -use-cubin <v>; --version-ident <v>;`;

export interface RemovedOption {
  names: string[];
  takesValue?: boolean;
  /** What does the job today. Empty: drop the option. */
  replacement: string;
  /** The replacement changes what is built. */
  isGuess?: boolean;
  advice: string;
}

/** Options that older build files still pass. */
export const removedOptions: RemovedOption[] = [
  {
    names: ['-deviceemu', '--device-emulation'],
    replacement: '',
    advice: 'Device emulation is gone; debug on a GPU with -G.',
  },
  {
    names: ['--opencc-options', '-Xopencc'],
    takesValue: true,
    replacement: '',
    advice: 'The Open64 compiler is gone; --source-in-ptx interleaves source and PTX.',
  },
  {
    names: ['-gpu', '--gpu'],
    replacement: '-ptx',
    isGuess: true,
    advice: 'There are no .gpu files any more; the nearest output is -ptx.',
  },
  { names: ['-G0'], replacement: '-G', advice: '-G takes no level any more.' },
  { names: ['-m32', '--m32'], replacement: '-m64', isGuess: true, advice: 'Only 64-bit code can be built.' },
  { names: ['-multicore', '--multicore'], replacement: '', advice: 'Kernels cannot be compiled for the CPU.' },
  { names: ['-foreign', '--foreign'], replacement: '', advice: 'It has no successor.' },
  { names: ['--host-compilation'], takesValue: true, replacement: '', advice: 'Host code is always compiled as C++.' },
];
